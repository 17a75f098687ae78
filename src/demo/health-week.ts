import { readFile } from 'node:fs/promises';
import { updateLocation } from '../catalogue/locations.ts';
import { readNamedCatalogue } from '../catalogue/find-or-create.ts';
import { updateService } from '../catalogue/services.ts';
import { applyRoster } from '../people/roster/apply-roster.ts';
import { readRoster } from '../people/roster/files/read-roster.ts';
import { importSchedule } from '../planning/index.ts';
import { plainUpload } from '../platform/spreadsheets/upload.ts';
import { fillHealthWeek } from './health-week-bookings.ts';
import { publishEvent, type Stage } from './stage.ts';

const SAMPLES = new URL('../../samples/', import.meta.url);
const SAMPLE_MONDAY = '2027-04-05';

const ADDRESSES = {
  'Екатеринбург, офис': 'ул. Заводская, 12, 3-й этаж',
  'Заринск, здравпункт': 'ул. Промышленная, 2, у центральной проходной',
  'Калуга, здравпункт': 'Индустриальный проезд, 20, бытовой корпус',
  'Липецк, доменный цех': 'ул. Заводская, 1, бытовой корпус доменного цеха',
  'Липецк, заводоуправление': 'ул. Заводская, 1, главный вход',
  'Липецк, здравпункт № 1': 'ул. Заводская, 3, у первой проходной',
  'Москва, офис': 'Складской переулок, 40, 5-й этаж',
  'Ревда, здравпункт': 'ул. Рабочая, 3',
  'Старый Оскол, здравпункт': 'Рудничный проезд, 4',
};

const PREPARATION = {
  'Приходите натощак: не ешьте 8 часов. Воду пить можно.': [
    'Глюкоза',
    'Холестерин',
    'Печёночные пробы',
    'Ферритин',
    'Общий анализ крови',
  ],
  'Не ешьте 6 часов до исследования.': ['УЗИ брюшной полости'],
  'За два часа не пейте кофе и не курите.': ['ЭКГ', 'Спирометрия'],
  'Возьмите с собой прошлые заключения и список лекарств, которые принимаете.': [
    'Кардиолог',
    'Терапевт',
    'Невролог',
    'Эндокринолог',
  ],
  'Если носите очки или линзы, возьмите их с собой.': ['Офтальмолог'],
  'Приходите в удобной одежде.': ['Школа здоровой спины', 'Первая помощь: практикум'],
};

/** Returns its team's id. */
export async function loadHealthWeek(stage: Stage): Promise<string> {
  const { platform, seats, act, nextMonday } = stage;
  const event = await publishEvent(stage, 'Служба охраны здоровья', {
    title: 'Неделя здоровья',
    description:
      'Врачи, анализы и УЗИ рядом с рабочим местом. Бесплатно для всех сотрудников.\nМожно выбрать до пяти услуг.',
    maxPerPerson: 5,
    cancelCutoff: 2 * 3600,
    consentText:
      'Я даю организатору согласие на обработку моих фамилии, имени, отчества, табельного номера, телефона, ' +
      'адреса почты и сведений о записях, чтобы он мог провести Неделю здоровья. ' +
      'Согласие можно отозвать в любой момент.\n\nЭто пример: для настоящего мероприятия подготовьте свой текст.',
  });
  const sample = (name: string) => readFile(new URL(`health-week-${name}.csv`, SAMPLES));
  const roster = await readRoster(
    plainUpload(await sample('people')),
    platform.settings.DEFAULT_COUNTRY,
    new Set(),
    platform.clock.now(),
  );
  await platform.database.transaction((tx) => applyRoster(tx, platform.key, act, roster.people));
  const shiftDays = nextMonday.since(SAMPLE_MONDAY).days;
  await importSchedule(platform, seats, {
    eventId: event.id,
    upload: plainUpload(await sample('schedule')),
    act,
    shiftDays,
  });

  const catalogue = await readNamedCatalogue(platform.db, event.id);
  for (const [name, address] of Object.entries(ADDRESSES))
    await updateLocation(platform, act, catalogue.location(name)!.id, { address });
  for (const [preparation, names] of Object.entries(PREPARATION))
    for (const name of names) await updateService(platform, act, catalogue.service(name)!.id, { preparation });
  await fillHealthWeek(stage, event, catalogue.service('УЗИ сердца')!.id);
  return event.teamId;
}
