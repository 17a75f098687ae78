import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply } from 'fastify';
import { SESSION_COOKIE } from '../../platform/http/gate.ts';
import type { Settings } from '../../platform/settings.ts';
import { SESSION_SECONDS } from './sessions.ts';

/** A kiosk's cookie goes when the browser closes. */
export function setSessionCookie(reply: FastifyReply, settings: Settings, token: string, kiosk: boolean): void {
  setCookie(reply, settings, SESSION_COOKIE, token, kiosk ? undefined : SESSION_SECONDS);
}

export function clearCookie(reply: FastifyReply, settings: Settings, name: string): void {
  setCookie(reply, settings, name, '', 0);
}

/** Lax and not strict, so that a link in a mail, or the way back from a payment or a sign-in service, finds the person signed in. */
export function setCookie(reply: FastifyReply, settings: Settings, name: string, value: string, maxAge?: number): void {
  const options: CookieSerializeOptions = {
    httpOnly: true,
    sameSite: 'lax',
    path: settings.basePath || '/',
    maxAge,
  };
  const secure = settings.BASE_URL.startsWith('https:');
  reply.header('set-cookie', reply.server.serializeCookie(name, value, { ...options, secure }));
}
