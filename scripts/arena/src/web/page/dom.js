// Making elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number | boolean | null>} Attributes One that is false or null is left out. */
/** @typedef {Node | string | null | false} Child */

const TOAST_MS = 4000
let toastTimer = 0

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== false) element.setAttribute(name, value === true ? '' : String(value))
  }
  element.append(...children.filter(child => child !== null && child !== false))
  return element
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children)
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id))
}

/**
 * A button whose failure is shown.
 * @param {Child} label
 * @param {() => unknown} run
 * @param {Attributes} attributes
 */
export function button(label, run, attributes = {}) {
  const element = html('button', {type: 'button', ...attributes}, label)
  element.addEventListener('click', () => attempt(run))
  return element
}

/**
 * @param {import('./types.js').Choice[]} choices
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export function select(choices, chosen, attributes = {}) {
  return html('select', attributes, ...choices.map(({value, label}) => html('option', {value, selected: value === chosen}, label)))
}

/**
 * Replaces an element's paragraphs, unless they are the same: a screen reader would repeat them.
 * @param {HTMLElement} element
 * @param {string[]} lines
 */
export function setLines(element, lines) {
  if (element.textContent !== lines.join('')) element.replaceChildren(...lines.map(line => html('p', {}, line)))
}

/**
 * Shows a line for a moment.
 * @param {string} text
 */
export function toast(text) {
  const element = byId('toast')
  element.textContent = text
  element.togglePopover(true)
  clearTimeout(toastTimer)
  toastTimer = setTimeout(() => element.togglePopover(false), TOAST_MS)
}

/**
 * Runs some work, and shows why it failed if it does. Work that was called off has not failed.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work()
  } catch (error) {
    if (!(error instanceof Error) || error.name === 'TypeError') throw error
    if (error.name !== 'AbortError') toast(error.message)
  }
}
