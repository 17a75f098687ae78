export const MAX_FILE_BYTES = 40 * 1024 * 1024;
export const MAX_UNPACKED_BYTES = 150 * 1024 * 1024;
export const MAX_ROWS = 100_000;
export const MAX_COLUMNS = 1000;
export const MAX_IMPORTED_SLOTS = 200_000;
