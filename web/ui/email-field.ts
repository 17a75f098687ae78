/** In place of `type="email"`, with which a browser refuses `иван@почта.рф` before the server has seen it. */
export const EMAIL_FIELD = {
  inputMode: 'email',
  autoCapitalize: 'none',
  autoCorrect: 'off',
  spellCheck: false,
} as const;
