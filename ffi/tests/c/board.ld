ENTRY(reset)
stack_top = 0x20004000;
SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .data 0x20000000 : { *(.data*) *(.bss*) }
  ASSERT(SIZEOF(.data) == 0, "Tacit has no globals")
}
