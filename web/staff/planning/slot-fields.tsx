import { type ComboboxItem, MultiSelect, NumberInput, type NumberInputProps, SimpleGrid } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ResourceKind } from '../../../src/contract/catalogue.ts';
import { api } from '../../ui/client.ts';
import { useAction } from '../../ui/queries.ts';
import type { BodyOf } from '../../ui/routes.ts';
import { matches } from '../../ui/search-text.ts';
import { NamedSelect } from '../../ui/selectors.tsx';
import type { Plan } from './plan.tsx';

const NEW = 'new';
const MOST_OPTIONS_SHOWN = 100;

interface Staffing {
  specialistIds: string[];
  roomIds: string[];
}

/** What a slot is, and with whom. */
export interface SlotSubject extends Staffing {
  locationId: string | null;
  serviceId: string | null;
}

/** Starts from what is given, and skips a choice that has only one option. */
export function firstSubject(
  plan: Plan,
  given: { locationId?: string; serviceId?: string; resourceId?: string },
): SlotSubject {
  const pick = (items: { id: string }[], id?: string): string | null =>
    (items.length === 1 ? items[0] : items.find((item) => item.id === id))?.id ?? null;
  const locationId = pick(plannable(plan), given.locationId);
  const serviceId = pick(servicesAt(plan, locationId), given.serviceId);
  return { locationId, serviceId, ...byKind(plan, given.resourceId ? [given.resourceId] : []) };
}

export function byKind(plan: Plan, ids: readonly string[]): Staffing {
  const of = (kind: ResourceKind): string[] => ids.filter((id) => plan.resourceOf(id)?.kind === kind);
  return { specialistIds: of('specialist'), roomIds: of('room') };
}

function plannable(plan: Plan): Plan['locations'] {
  return plan.locations.filter(({ id }) => plan.may('schedule', id));
}

function servicesAt(plan: Plan, locationId: string | null): Plan['services'] {
  return plan.services.filter(({ locationIds }) => !locationId || (locationIds?.includes(locationId) ?? true));
}

interface SubjectFieldsProps {
  plan: Plan;
  subject: SlotSubject;
  onChange: (changes: Partial<SlotSubject>) => void;
}

export function SubjectFields({ plan, subject, onChange }: SubjectFieldsProps): ReactNode {
  const { t } = useTranslation('planning');
  const { locationId, serviceId } = subject;
  const moveTo = (to: string | null): void =>
    onChange({
      locationId: to,
      roomIds: [],
      serviceId: servicesAt(plan, to).some(({ id }) => id === serviceId) ? serviceId : null,
    });
  return (
    <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
      <NamedSelect required label={t('location')} items={plannable(plan)} value={locationId} onChange={moveTo} />
      <NamedSelect
        required
        label={t('service')}
        items={servicesAt(plan, locationId)}
        value={serviceId}
        onChange={(id) => onChange({ serviceId: id })}
      />
      <ResourceFields plan={plan} locationId={locationId} value={subject} onChange={onChange} />
    </SimpleGrid>
  );
}

interface ResourceProps<Value> {
  plan: Plan;
  /** For rooms. */
  locationId: string | null;
  value: Value;
  onChange: (value: Partial<Staffing>) => void;
  placeholder?: string;
}

export function ResourceFields({ value, ...shared }: ResourceProps<Staffing>): ReactNode {
  return (
    <>
      <ResourceSelect kind="specialist" value={value.specialistIds} {...shared} />
      <ResourceSelect kind="room" value={value.roomIds} {...shared} />
    </>
  );
}

/** Chooses among the team's specialists or a location's rooms, and adds one whose name is not there. */
function ResourceSelect({
  plan,
  kind,
  locationId,
  value,
  onChange,
  placeholder,
}: ResourceProps<string[]> & { kind: ResourceKind }): ReactNode {
  const { t } = useTranslation('planning');
  const [search, setSearch] = useState('');
  const [open, setOpen] = useState(false);
  const locationName = locationId ? plan.nameOf(locationId) : undefined;
  const alike = (a: string, b = ''): boolean => matches(a, b) && matches(b, a);
  const options = plan.resources
    .filter((resource) => resource.kind === kind)
    .filter(
      (resource) => value.includes(resource.id) || !resource.locationName || alike(resource.locationName, locationName),
    )
    .map(({ id, name }) => ({ value: id, label: name }));
  const choose = (ids: string[]): void => onChange({ [`${kind}Ids`]: ids });
  const name = search.trim();
  const isNew = name && plan.may('schedule') && !options.some(({ label }) => alike(label, name));
  const create = useAction(
    (body: BodyOf<'post', '/events/{id}/resources'>) => api.post('/events/{id}/resources', { id: plan.eventId, body }),
    {
      refreshes: `${plan.path}/resources`,
    },
  );

  return (
    <MultiSelect
      label={t(kind)}
      placeholder={value.length > 0 ? undefined : (placeholder ?? t('optional'))}
      disabled={kind === 'room' && !locationId}
      searchable
      hidePickedOptions
      styles={{ inputField: { minWidth: 16, width: 16 } }}
      maxValues={10}
      searchValue={search}
      onSearchChange={setSearch}
      dropdownOpened={open}
      onDropdownOpen={() => setOpen(true)}
      onDropdownClose={() => setOpen(false)}
      onOptionSubmit={() => setOpen(false)}
      nothingFoundMessage={plan.may('schedule') ? t('typeToAdd') : t('nothingFound')}
      data={isNew ? [...options, { value: NEW, label: t('addNamed', { name }) }] : options}
      filter={({ options: all }) =>
        (all as ComboboxItem[]).filter(({ label }) => matches(label, search)).slice(0, MOST_OPTIONS_SHOWN)
      }
      value={value}
      onChange={(ids) => {
        if (ids.includes(NEW))
          create.mutate({ kind, name, locationName }, { onSuccess: ({ id }) => choose([...value, id]) });
        else choose(ids);
      }}
    />
  );
}

export function WholeNumber(input: NumberInputProps): ReactNode {
  return <NumberInput min={1} allowDecimal={false} allowNegative={(input.min ?? 1) < 0} hideControls {...input} />;
}
