import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { onTestFinished } from 'vitest';

// The provider's own test pages fetch a font from the internet.
const SIGN_IN_PAGE = '<!doctype html><form><label>Account <input name="account"></label><button>Enter</button></form>';

/**
 * A real OpenID provider on loopback that insists on PKCE, for these accounts' claims.
 * Start a world with its `env`, then call `register(world)`.
 */
export async function startOidc(accounts, { signsOut = true } = {}) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const env = {
    OIDC_ISSUER: issuer,
    OIDC_CLIENT_ID: 'slotkeeper',
    OIDC_CLIENT_SECRET: 'the-clients-secret',
    OIDC_NAME: 'Acme',
    OIDC_PERSONNEL_NUMBER_CLAIM: 'employee_number',
    OIDC_DEPARTMENT_CLAIM: 'department',
    OIDC_WORKPLACE_CLAIM: 'office',
  };

  function register(world) {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [
        {
          client_id: env.OIDC_CLIENT_ID,
          client_secret: env.OIDC_CLIENT_SECRET,
          redirect_uris: [`${world.url}/api/v1/sign-in/oidc/callback`],
          post_logout_redirect_uris: [`${world.url}/api/v1/sign-in/oidc/callback`],
        },
      ],
      pkce: { required: () => true },
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['the-providers-cookie-key'] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      claims: { profile: ['name', 'employee_number', 'department', 'office'], email: ['email', 'email_verified'] },
      features: {
        devInteractions: { enabled: false },
        rpInitiatedLogout: {
          enabled: signsOut,
          logoutSource(context, form) {
            context.body = `<!doctype html>${form}<button form="op.logoutForm" name="logout" value="yes">Leave Acme</button>`;
          },
        },
      },
      findAccount: (_context, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
    });
    const answer = provider.callback();
    server.on('request', async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, issuer);
      if (!pathname.startsWith('/interaction/')) return answer(request, response);
      const accountId = searchParams.get('account');
      if (!accountId) return response.setHeader('content-type', 'text/html').end(SIGN_IN_PAGE);
      if (!accounts[accountId]) return provider.interactionFinished(request, response, { error: 'access_denied' });
      const grant = new provider.Grant({ accountId, clientId: env.OIDC_CLIENT_ID });
      grant.addOIDCScope('openid profile email');
      await provider.interactionFinished(request, response, {
        login: { accountId },
        consent: { grantId: await grant.save() },
      });
    });
  }
  return { env, register };
}
