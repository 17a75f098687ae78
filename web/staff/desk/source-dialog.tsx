import { Checkbox, NumberInput, PasswordInput, Select, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CURRENCIES } from '../../../src/contract/money.ts';
import { api } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/queries.ts';
import { useAll } from '../../ui/reads.ts';
import { EventSelect, LocationSelect, NamedSelect } from '../../ui/selectors.tsx';
import type { Source } from './desk-data.ts';

export function SourceDialog({ source, onClose }: { source?: Source; onClose: () => void }): ReactNode {
  const { t } = useTranslation('desk');
  const teams = useAll('/teams').data;
  const form = useForm({
    initialValues: {
      name: source?.name ?? '',
      url: source?.url ?? '',
      token: '',
      dropToken: false,
      paymentLink: source?.paymentLink ?? '',
      windowHours: source?.windowHours ?? 48,
      cron: source?.cron ?? '15,45 * * * *',
      timeZone: source?.timeZone ?? 'Europe/Moscow',
      currency: source?.currency ?? 'RUB',
      teamId: source?.teamId ?? null,
      eventId: source?.eventId ?? null,
      locationId: source?.locationId ?? null,
    },
  });
  const save = useAction(
    ({ dropToken, token, paymentLink, teamId, ...rest }: typeof form.values) => {
      const body = {
        ...rest,
        token: dropToken ? null : token || undefined,
        paymentLink: paymentLink || null,
        teamId: rest.eventId ? null : teamId,
      };
      return source ? api.patch('/hold-sources/{id}', { id: source.id, body }) : api.post('/hold-sources', { body });
    },
    { form, done: t('saved'), onSuccess: onClose },
  );
  const field = (name: string): { label: string; onChange: (value: unknown) => void } => ({
    label: t(`form.${name}`),
    ...form.getInputProps(name),
  });
  const { eventId, timeZone, dropToken } = form.values;

  return (
    <FormDialog
      title={source?.name ?? t('sources.add')}
      size="lg"
      closeOnClickOutside
      busy={save.isPending}
      onSubmit={form.onSubmit((values) => save.mutate(values))}
      onClose={onClose}
    >
      <TextInput required maxLength={200} data-autofocus {...field('name')} />
      <TextInput required type="url" description={t('form.urlHint')} {...field('url')} />
      <PasswordInput
        autoComplete="new-password"
        disabled={dropToken}
        description={t(source?.hasToken ? 'form.tokenKept' : 'form.tokenHint')}
        {...field('token')}
      />
      {source?.hasToken && (
        <Checkbox label={t('form.dropToken')} {...form.getInputProps('dropToken', { type: 'checkbox' })} />
      )}
      <TextInput
        description={t('form.paymentLinkHint')}
        placeholder="https://club.example/pay/{holdId}"
        {...field('paymentLink')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <NumberInput
          required
          min={24}
          max={48}
          allowDecimal={false}
          description={t('form.windowHint')}
          {...field('windowHours')}
        />
        <TextInput required description={t('form.cronHint')} {...field('cron')} />
        <Select
          required
          searchable
          allowDeselect={false}
          data={[...new Set([timeZone, ...Intl.supportedValuesOf('timeZone')])]}
          {...field('timeZone')}
        />
        <Select required searchable allowDeselect={false} data={CURRENCIES} {...field('currency')} />
      </SimpleGrid>
      <NamedSelect
        items={teams}
        disabled={Boolean(eventId)}
        placeholder={t('form.noTeam')}
        description={t('form.scopeHint')}
        {...field('teamId')}
      />
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <EventSelect
          placeholder={t('form.any')}
          value={eventId}
          onChange={(id) => form.setValues({ eventId: id, locationId: null })}
        />
        <LocationSelect placeholder={t('form.any')} eventId={eventId} {...form.getInputProps('locationId')} />
      </SimpleGrid>
    </FormDialog>
  );
}
