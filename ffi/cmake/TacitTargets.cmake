# Declares Tacit::tacit (static) and, if asked, Tacit::shared, for an installed copy or a checkout.
function(tacit_import library_dir include_dir with_shared)
  add_library(Tacit::tacit STATIC IMPORTED GLOBAL)
  set_target_properties(Tacit::tacit PROPERTIES
    IMPORTED_LOCATION "${library_dir}/libtacit.a"
    INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
    # The archive is one object, so this is what drops the areas that a game does not call.
    INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
  if(with_shared)
    add_library(Tacit::shared SHARED IMPORTED GLOBAL)
    set_target_properties(Tacit::shared PROPERTIES
      IMPORTED_LOCATION "${library_dir}/libtacit.so.0"
      IMPORTED_SONAME libtacit.so.0
      INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
  endif()
endfunction()
