// A questionnaire: draws each kind of question, and sends the answers until they are stored.

import { el, fill } from "/assets/shared/dom.js";
import { Refusal, request } from "/assets/shared/request.js";
import { link, pause } from "./messages.js";

/** @typedef {import("./messages.js").Question} Question */
/** @typedef {{ node: HTMLElement, value: () => unknown }} Field `value` is null until it is answered. */

const RETRY_MS = 1000;
const LONGEST_TEXT = 5000;
/** What a proxy answers while the server behind it is down. */
const UNREACHABLE = [502, 503, 504];

/** @param {string} text */
export function paragraphs(text) {
  return text.split(/\n\s*\n/).map((part) => part.trim() && el("p", {}, part));
}

/**
 * @param {Question} question
 * @param {[string, unknown][]} options Each label and its value.
 * @returns {Field}
 */
function pick({ key, type, ends }, options) {
  const inputs = options.map(() => el("input", { type: type === "choices" ? "checkbox" : "radio", name: key }));
  const labels = options.map(([label], at) => el("label", {}, inputs[at], label));
  const chosen = () => options.filter((_, at) => inputs[at].checked).map(([, value]) => value);
  const meanings = ends && el("div", { class: "ends muted" }, ...ends.map((end, at) => el("span", {}, `${options.at(-at)?.[0]}: ${end}`)));
  return {
    node: el("div", {}, el("div", { class: `options ${type}` }, ...labels), meanings),
    value: () => (type === "choices" ? chosen() : (chosen()[0] ?? null)),
  };
}

/** Tapping the options in order needs no dragging, so it works on a phone. @param {Question} question @returns {Field} */
function ranking({ options, partial }) {
  /** @type {string[]} */
  let order = [];
  const buttons = options.map((option) => el("button", { type: "button", onclick: () => toggle(option) }));
  /** @param {string} [option] */
  function toggle(option) {
    if (option) order = order.includes(option) ? order.filter((other) => other !== option) : [...order, option];
    options.forEach((name, at) => {
      buttons[at].ariaPressed = String(order.includes(name));
      fill(buttons[at], order.includes(name) && `${order.indexOf(name) + 1}. `, name);
    });
  }
  toggle();
  const hint = `Pick ${partial ? "as many as apply" : "them all"}, in order. Pick one again to take it out.`;
  return {
    node: el("div", {}, el("p", { class: "muted" }, hint), el("div", { class: "options" }, ...buttons)),
    value: () => (order.length >= (partial ? 1 : options.length) ? order : null),
  };
}

/** @param {Question} question @returns {Field} */
function field(question) {
  const { type, range, options, text } = question;
  if (type === "ranking") return ranking(question);
  if (type === "yes-no") return pick(question, [["Yes", true], ["No", false]]);
  if (range) return pick(question, Array.from({ length: range[1] - range[0] + 1 }, (_, at) => [String(range[0] + at), range[0] + at]));
  if (type !== "text") return pick(question, options.map((option) => [option, option]));
  const node = el("textarea", { rows: 3, maxlength: LONGEST_TEXT, "aria-label": text });
  return { node, value: () => node.value.trim() || null };
}

/**
 * Sends a form again and again while the server cannot be reached. The server stores it once.
 * @param {string} step
 * @param {Record<string, unknown>} answers
 * @param {(words: string) => void} tell
 */
export async function deliver(step, answers, tell) {
  for (;;) {
    try {
      return await request(`${link}/forms`, { step, answers });
    } catch (error) {
      if (error instanceof Refusal && !UNREACHABLE.includes(error.status)) throw error;
      tell("Not saved yet: the study cannot be reached. Keep this page open, and it will try again.");
      await pause(RETRY_MS);
    }
  }
}

/**
 * @param {string} step
 * @param {Question[]} questions
 * @param {{ label: string, onStored?: () => void }} options
 */
export function form(step, questions, { label, onStored }) {
  const fields = questions.map(field);
  const sets = questions.map(({ text, about, optional, type }, at) => {
    const hint = type === "choices" ? " Tick all that apply." : optional && " Optional.";
    return el("fieldset", {}, el("legend", {}, about && `${about}: `, text, hint && el("span", { class: "muted" }, hint)), fields[at].node);
  });
  const notice = el("p", { class: "notice", role: "alert" });
  const button = el("button", { class: "primary" }, label);
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const missing = sets.filter((set, at) => set.classList.toggle("missing", fields[at].value() === null && !questions[at].optional));
    fill(notice, missing.length > 0 && "Please answer the marked questions.");
    if (missing.length > 0) return missing[0].scrollIntoView({ block: "center" });
    button.disabled = true;
    try {
      await deliver(step, Object.fromEntries(questions.map(({ key }, at) => [key, fields[at].value()])), (words) => fill(notice, words));
      onStored?.();
    } catch (error) {
      fill(notice, /** @type {Error} */ (error).message);
      button.disabled = false;
    }
  }
  return el("form", { onsubmit: submit, "data-step": step }, ...sets, notice, button);
}
