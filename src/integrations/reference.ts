import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { anyone } from '../platform/http/access.ts';
import { API_PREFIX } from '../platform/http/api.ts';
import type { Platform } from '../platform/platform.ts';
import { describeRoute, FRONT_MATTER, withSharedParts } from './openapi.ts';
import { schemaNames } from './schema-names.ts';

/** Install it before any route: it learns of routes as they are added. The document is made when first asked for. */
export async function installReference({ server, api, settings }: Platform): Promise<void> {
  const names = await schemaNames();
  await server.register(swagger, {
    openapi: { ...FRONT_MATTER, servers: [{ url: settings.basePath + API_PREFIX }] },
    stripBasePath: false,
    transform: (route) => describeRoute(route, names),
    transformObject: withSharedParts,
  });
  await server.register(swaggerUi, {
    routePrefix: '/api/docs',
    indexPrefix: settings.basePath,
    theme: { title: 'Slotkeeper API' },
    uiConfig: { layout: 'BaseLayout', docExpansion: 'none', filter: true, tagsSorter: 'alpha' },
  });
  api.get('/openapi.json', { summary: 'This description of the API', access: anyone }, () => server.swagger());
}
