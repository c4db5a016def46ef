// The dialog in which a person writes on a card.

import { el } from "/assets/shared/dom.js";

/** The server's limit too. */
const MAX_CHARACTERS = 60;
/** So that a phone needs no keyboard. */
const USUAL = ["play", "keep", "wait", "useless"];

export class NoteEditor {
  #text = el("input", { type: "text", maxlength: MAX_CHARACTERS, autocomplete: "off", "aria-label": "Your note" });
  /** @type {(text: string) => void} */
  #save = () => {};
  node = el(
    "dialog",
    { class: "note-editor", "aria-label": "A note on this card" },
    el(
      "form",
      { method: "dialog", onsubmit: () => this.#save(this.#text.value) },
      el("h2", {}, "A note on this card"),
      el("p", { class: "muted" }, "It stays with the card, and only you see it."),
      this.#text,
      el("div", { class: "row" }, ...USUAL.map((word) => this.#button(word, word))),
      el("div", { class: "row" }, el("button", { class: "primary" }, "Save"), this.#button("Remove", ""), this.#button("Cancel", null)),
    ),
  );

  /**
   * @param {string} label
   * @param {string | null} text What it writes, if anything.
   */
  #button(label, text) {
    const onclick = () => {
      if (text !== null) this.#save(text);
      this.node.close();
    };
    return el("button", { type: "button", onclick }, label);
  }

  /**
   * @param {string} note
   * @param {(text: string) => void} save
   */
  open(note, save) {
    this.#save = save;
    this.#text.value = note;
    this.node.showModal();
    this.#text.select();
  }
}
