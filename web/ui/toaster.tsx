import { Notifications, notifications } from '@mantine/notifications';
import '@mantine/notifications/styles.layer.css';
import i18next from 'i18next';
import { setLayer } from './layers.ts';
import type { Tone } from './toast.ts';

setLayer('toasts', <Notifications key="toasts" position="bottom-right" limit={3} className="no-print" />);

export function showToast(message: string, tone: Tone): void {
  notifications.show({
    message,
    color: tone === 'error' ? 'red' : 'green',
    autoClose: tone === 'error' ? 10_000 : 4000,
    withBorder: true,
    closeButtonProps: { 'aria-label': i18next.t('close') },
    styles: { description: { color: 'var(--mantine-color-text)' } },
  });
}
