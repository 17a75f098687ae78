import { IncomingMessage, type OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import helmet from 'helmet';
import type { Settings } from '../settings.ts';

/** Helmet's headers, worked out once: they are the same for every answer, and a rush should not pay for them. */
export function securityHeaders(settings: Settings, frameAncestors: readonly string[] = []): OutgoingHttpHeaders {
  const secure = settings.BASE_URL.startsWith('https:');
  const framed = frameAncestors.length > 0;
  const response = new ServerResponse(new IncomingMessage(new Socket()));
  helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: framed ? frameAncestors : ["'none'"],
      },
    },
    xFrameOptions: framed ? false : { action: 'deny' },
    // Under `no-referrer` a browser on plain HTTP may send `Origin: null`, and our own pages would look foreign.
    referrerPolicy: { policy: 'same-origin' },
    strictTransportSecurity: secure && { includeSubDomains: false },
    crossOriginOpenerPolicy: secure,
    originAgentCluster: false,
    xDnsPrefetchControl: false,
    xDownloadOptions: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
  })(response.req, response, () => undefined);
  return response.getHeaders();
}
