import { type ReactNode, useState } from 'react';
import { withQuery } from './address.ts';
import { Redirect, usePath, useSearch } from './navigation.tsx';
import { useMe } from './session.ts';

/** The sign-in page, set to return to the page now open. */
export function useSignInPath(): string {
  const [search] = useSearch();
  const path = usePath();
  return path === '/sign-in' ? withQuery(path, search) : withQuery('/sign-in', { next: withQuery(path, search) });
}

export function SignedInOnly({ children }: { children: ReactNode }): ReactNode {
  return useMe() ? children : <ToSignIn />;
}

function ToSignIn(): ReactNode {
  const [to] = useState(useSignInPath());
  return <Redirect to={to} />;
}
