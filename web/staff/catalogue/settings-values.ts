import type { UseFormReturnType } from '@mantine/form';
import type { StaffEvent } from '../../ui/staff-event.ts';

type Fixed = 'id' | 'url' | 'status' | 'firstDate' | 'lastDate' | 'consentVersionId' | 'version' | 'createdAt';

export type SettingsValues = Omit<StaffEvent, Fixed | 'consentText'> & { consentText: string };

export interface SectionProps {
  form: UseFormReturnType<SettingsValues>;
}

export function settingsOf(event: StaffEvent | undefined): SettingsValues {
  const { id, url, status, firstDate, lastDate, consentVersionId, version, createdAt, ...settings } = event!;
  return { ...settings, consentText: settings.consentText ?? '' };
}
