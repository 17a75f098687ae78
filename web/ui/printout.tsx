import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { createPortal } from 'react-dom';
import './printout.css';

/** Prints its content alone, in place of the page, as soon as it is drawn. */
export function Printout({ children, onDone }: { children: ReactNode; onDone: () => void }): ReactNode {
  const done = useEffectEvent(onDone);
  useEffect(() => {
    const finish = (): void => done();
    addEventListener('afterprint', finish);
    const frame = requestAnimationFrame(() => print());
    return () => {
      cancelAnimationFrame(frame);
      removeEventListener('afterprint', finish);
    };
  }, []);
  return createPortal(<div className="printout print-only">{children}</div>, document.body);
}
