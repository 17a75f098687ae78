import { Empty, page } from '../../contract/common.ts';
import { Me, MeChange } from '../../contract/people.ts';
import { PasswordChange, PasswordState, Session } from '../../contract/sessions.ts';
import { anyone, signedInPerson } from '../../platform/http/access.ts';
import { SESSION_COOKIE } from '../../platform/http/gate.ts';
import { ACCESS_CHANGED } from '../../platform/http/streams.ts';
import type { Platform } from '../../platform/platform.ts';
import { clearCookie } from './cookie.ts';
import { changeMe, readMe } from './me.ts';
import { changePassword, passwordState } from './passwords.ts';
import { endOtherSessions, endSession, keepKioskAlive, listSessions } from './sessions.ts';

export function accountRoutes(platform: Platform): void {
  const { api, database, db, settings, signals } = platform;
  const access = signedInPerson;

  api.get('/me', { summary: 'Who is signed in', access, returns: Me }, ({ caller }) => readMe(db, caller));
  api.patch(
    '/me',
    { summary: 'Change your language, or your name if you are an outsider', access, body: MeChange, returns: Me },
    ({ act, caller, body }) => database.transaction((tx) => changeMe(tx, act, caller, body)),
  );

  api.get(
    '/me/password',
    { summary: 'Whether you have a password', access, returns: PasswordState },
    ({ act, caller }) => passwordState(db, act.now, caller),
  );
  api.put(
    '/me/password',
    { summary: 'Set your password and end your other sessions', access, body: PasswordChange, returns: Empty },
    async ({ act, caller, body }) => {
      await changePassword(platform, act, caller, body);
      signals.send(ACCESS_CHANGED, [caller.id]);
      return {};
    },
  );

  api.get(
    '/me/sessions',
    { summary: 'List your sessions', access, returns: page(Session) },
    async ({ act, caller }) => ({ items: await listSessions(db, act.now, caller), next: null }),
  );
  api.post(
    '/sessions/sign-out-others',
    { summary: 'End all your other sessions', access, body: Empty, returns: Empty },
    async ({ caller }) => {
      await endOtherSessions(db, caller);
      signals.send(ACCESS_CHANGED, [caller.id]);
      return {};
    },
  );
  api.post(
    '/sessions/keep-alive',
    { summary: 'Keep a session on a shared computer from ending', access, body: Empty, returns: Empty },
    async ({ act, caller }) => {
      await keepKioskAlive(db, act.now, caller);
      return {};
    },
  );
  api.post(
    '/sessions/sign-out',
    { summary: 'End this session', access: anyone, body: Empty, returns: Empty, onRepeat: 'ignoreKey' },
    async ({ caller, reply }) => {
      clearCookie(reply, settings, SESSION_COOKIE);
      if (caller?.person) {
        await endSession(db, caller);
        signals.send(ACCESS_CHANGED, [caller.id]);
      }
      return {};
    },
  );
}
