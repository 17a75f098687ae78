// Writes the types that the browser's client is checked against. They are erased in a build, which does not need them.
import { mustRun, tool } from './run.js';

await mustRun([
  ...tool('openapi-typescript'),
  'docs/openapi.json',
  '--output=.cache/api-types.ts',
  // A field with a default may be left out of a request.
  '--default-non-nullable=false',
]);
