// Apart from the schemas, so that the visitor's pages can import them without zod.

export const MIN_PASSWORD_LENGTH = 10;

export const EMAIL_CODE_DIGITS = 8;
export const EMAIL_CODE_MINUTES = 15;

/** A kiosk's page signs out after this long without a touch. */
export const KIOSK_IDLE_SECONDS = 120;
/** The server ends the session itself after this long without a keep-alive, in case the page was closed. */
export const KIOSK_SESSION_SECONDS = 180;
