import { createRootRoute, createRoute } from '@tanstack/react-router';
import { lazy, type ReactNode } from 'react';
import { start, Titled } from '../ui/start.tsx';
import { NotFound } from '../ui/states.tsx';
import { SignedInOnly } from '../ui/signed-in-only.tsx';
import { SCREENS } from './shell/registry.ts';
import { Shell } from './shell/shell.tsx';

const root = createRootRoute({ component: Shell, notFoundComponent: () => <NotFound /> });

const routes = SCREENS.map((screen) => {
  const Page = 'page' in screen ? screen.page : lazy(screen.load);
  const component = (): ReactNode => (
    <Titled screen={screen}>
      {screen.signedIn ? (
        <SignedInOnly>
          <Page />
        </SignedInOnly>
      ) : (
        <Page />
      )}
    </Titled>
  );
  return createRoute({ getParentRoute: () => root, path: screen.path, component });
});

void start(root.addChildren(routes), ['visitor']);
