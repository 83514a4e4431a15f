// Talking to the server, and the phrases that it has given.

/** @import {Catalogue} from './types.js' */

/** @type {Catalogue} */
export let catalogue = {language: localStorage.getItem('language') ?? '', phrases: {}, games: [], clocks: [], levels: []}

/**
 * A phrase of `en.ftl` or `zh.ftl`, by its key after `page-`.
 * @param {string} key
 */
export function say(key) {
  return catalogue.phrases[key] ?? key
}

/**
 * A move as it is typed, unless it is a word such as `pass`, which is translated.
 * @param {string} move
 */
export function moveName(move) {
  return /^[a-z]+$/i.test(move) ? say(move.toLowerCase()) : move
}

/**
 * @param {string} path Below `/api/`.
 * @param {Record<string, string | number | null | undefined>} query
 */
export function address(path, query = {}) {
  const given = Object.entries({lang: catalogue.language, ...query}).filter(([, value]) => (value ?? null) !== null)
  return `api/${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
}

/**
 * The server's answer, or null if it has no content. A refusal is thrown, with its words.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function request(url, options = {}) {
  const response = await fetch(url, options).catch(error => {
    throw error.name === 'AbortError' ? error : new Error(say('offline'))
  })
  if (!response.ok) throw new Error(await response.text(), {cause: response.status})
  const answer = response.status === 204 ? null : await response.json()
  options.signal?.throwIfAborted()
  return answer
}

/**
 * @param {string} path
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export function post(path, body, signal) {
  return request(address(path), {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body), signal})
}

/**
 * Fetches the games and the phrases. Without a language, the server chooses.
 * @param {string} lang
 */
export async function loadCatalogue(lang) {
  catalogue = await request(address('catalogue', {lang}))
}
