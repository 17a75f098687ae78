import { useEffect } from 'react';
import { embeddedEventId } from '../../ui/address.ts';

/** In the widget, tells widget.js on the host's page how tall the content is and when a new step has begun. */
export function useFrameReports(step: string): void {
  useEffect(() => {
    if (!embeddedEventId) return;
    const observer = new ResizeObserver(() =>
      tellHost({ height: Math.ceil(document.body.getBoundingClientRect().height) }),
    );
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (embeddedEventId && document.hasFocus()) tellHost({ stepped: true });
  }, [step]);
}

/** Only a listed site can be the parent, and it is told nothing about the person or their choice. */
function tellHost(message: object): void {
  parent.postMessage(message, '*');
}
