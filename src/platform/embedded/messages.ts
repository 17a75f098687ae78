/** Bytes of PostgreSQL's wire protocol. Each connection has a higher number than the one before. */
export interface Packet {
  connection: number;
  bytes: Uint8Array;
}

export type ToWorker = Packet | { close: true };

export type FromWorker = Packet | { ready: true } | { failure: string };
