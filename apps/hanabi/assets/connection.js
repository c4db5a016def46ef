// A socket to the table that comes back by itself.

const RETRY_MS = 1000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #ended = false;

  /**
   * @param {string} path
   * @param {(update: import("./messages.js").Update) => void} onUpdate
   * @param {(connected: boolean) => void} onChange
   */
  constructor(path, onUpdate, onChange) {
    const url = new URL(path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const connect = () => {
      if (this.#ended) return;
      this.#socket = new WebSocket(url);
      this.#socket.onopen = () => onChange(true);
      this.#socket.onmessage = (message) => onUpdate(JSON.parse(message.data));
      this.#socket.onclose = () => {
        if (!this.#ended) onChange(false);
        setTimeout(connect, RETRY_MS);
      };
    };
    connect();
  }

  /** @param {object} message Dropped while there is no connection. */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  end() {
    this.#ended = true;
    this.#socket?.close();
  }
}
