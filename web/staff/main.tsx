import '@mantine/dates/styles.layer.css';
import { createRootRoute, createRoute } from '@tanstack/react-router';
import { lazy, type ReactNode } from 'react';
import { start, Titled } from '../ui/start.tsx';
import { NotFound } from '../ui/states.tsx';
import { FirstScreen, Guarded } from './shell/guard.tsx';
import { EVENT_PATH, SCREENS } from './shell/registry.ts';
import { Shell } from './shell/shell.tsx';

const root = createRootRoute({ component: Shell, notFoundComponent: () => <NotFound home="/staff" /> });
const getParentRoute = (): typeof root => root;

const routes = SCREENS.map((screen) => {
  const Page = lazy(screen.load);
  const component = (): ReactNode => (
    <Titled screen={screen}>
      <Guarded screen={screen}>
        <Page />
      </Guarded>
    </Titled>
  );
  return createRoute({ getParentRoute, path: screen.path, component });
});
const entrances = ['/staff', EVENT_PATH].map((path) => createRoute({ getParentRoute, path, component: FirstScreen }));

void start(root.addChildren([...routes, ...entrances]));
