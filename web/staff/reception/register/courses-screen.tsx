import { Anchor, Card } from '@mantine/core';
import { IconCalendarOff, IconSearchOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { DataTable } from '../../../ui/data-table.tsx';
import { useFormat } from '../../../ui/format.ts';
import { Link } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { useAll } from '../../../ui/reads.ts';
import { SearchField } from '../../../ui/search-field.tsx';
import { matches } from '../../../ui/search-text.ts';
import { useStaffEvent } from '../../../ui/staff-event.ts';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { TwoLines } from '../../../ui/two-lines.tsx';

const SEARCH_FROM = 10;

export default function CoursesScreen(): ReactNode {
  const { t } = useTranslation('register');
  const format = useFormat();
  const event = useStaffEvent();
  const courses = useAll('/events/{id}/courses', { id: event.id });
  const [search, setSearch] = useState('');
  const path = `/staff/events/${event.id}/reception`;
  const hits = courses.data?.filter(({ service, location, resources }) =>
    matches([service, location, ...resources].join(' '), search),
  );
  return (
    <>
      <PageHeader title={t('all')} back={{ to: path, label: t('reception') }} />
      {(courses.data?.length ?? 0) >= SEARCH_FROM && (
        <SearchField maw={320} mb="sm" value={search} onChange={setSearch} />
      )}
      <Card p="xs">
        <Loaded
          query={{ ...courses, data: hits }}
          empty={
            search ? (
              <Empty icon={IconSearchOff} title={t('nothingFound')} />
            ) : (
              <Empty icon={IconCalendarOff} title={t('noCourses')} hint={t('noCoursesHint')} />
            )
          }
        >
          {(rows) => (
            <DataTable
              stacks
              rows={rows}
              columns={[
                {
                  heading: t('course'),
                  onPhone: 'first-line',
                  cell: ({ id, service, location, resources }) => (
                    <TwoLines details={[location, ...resources]}>
                      <Anchor component={Link} to={`${path}/registers/${id}`} fw={600}>
                        {service}
                      </Anchor>
                    </TwoLines>
                  ),
                },
                {
                  heading: t('dates'),
                  cell: ({ meetings: [first, ...later], meetingCount, timeZone }) => (
                    <TwoLines details={[t('meetings', { count: meetingCount })]}>
                      {format.dateRange(first!.start, (later.at(-1) ?? first!).start, timeZone)},{' '}
                      {format.time(first!.start, timeZone)}
                    </TwoLines>
                  ),
                },
                { heading: t('booked'), cell: ({ taken, capacity }) => t('fill', { taken, capacity }) },
              ]}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
