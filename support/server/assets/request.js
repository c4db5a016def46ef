// Talks JSON to the server.

/** The server's own words for why it said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * GETs `url`, or POSTs `body` to it. Throws a `Refusal` when the server says no.
 * @param {string} url
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function request(url, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const reply = await fetch(url, body === undefined ? {} : post);
  const text = await reply.text();
  if (!reply.ok) throw new Refusal(reply.status, text || reply.statusText);
  return text ? JSON.parse(text) : null;
}
