import type { FastifyReply } from 'fastify';
import { CodeSignIn, PasswordSignIn, Token } from '../../contract/sessions.ts';
import { anyone } from '../../platform/http/access.ts';
import type { Platform } from '../../platform/platform.ts';
import { setSessionCookie } from './cookie.ts';
import { signInWithPassword } from './passwords.ts';
import { signInWithCode } from './personal-codes.ts';

export function signInRoutes(platform: Platform): void {
  const { api, db, settings } = platform;
  const opensSession = { access: anyone, returns: Token, status: 201 } as const;
  const answer = (reply: FastifyReply, kiosk: boolean, token: string): Token => {
    setSessionCookie(reply, settings, token, kiosk);
    return { token };
  };

  api.post(
    '/sessions',
    { summary: 'Sign in with a personal code', body: CodeSignIn, ...opensSession },
    async ({ act, body, request, reply }) =>
      answer(reply, body.kiosk, await signInWithCode(db, act.now, body, request.ip)),
  );
  api.post(
    '/sessions/password',
    { summary: 'Sign in with a password', body: PasswordSignIn, ...opensSession },
    async ({ act, body, request, reply }) =>
      answer(reply, body.kiosk, await signInWithPassword(db, act.now, body, request.ip)),
  );
}
