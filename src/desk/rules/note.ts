import { LRUCache } from 'lru-cache';
import type { Language } from '../../contract/common.ts';
import type { TaskKind } from '../../contract/desk.ts';
import { formatMoney } from '../../contract/money.ts';
import { inZone } from '../../platform/zones.ts';
import type { Subject } from './task-set.ts';

export interface NoteStyle {
  language: Language;
  timeZone: string;
}

type Wording = (parts: { group: string; time: string; amount: string }) => string;

const WORDING: Record<Language, Record<TaskKind, Wording>> = {
  ru: {
    HOLD: ({ group, time, amount }) =>
      `Бронь в группе «${group}» действует до ${time}. Цена без учёта скидок: ${amount}.`,
    HOLD_EXPIRED: ({ group, time, amount }) =>
      `Бронь в группе «${group}» истекла ${time}, место можно занять снова. Цена без учёта скидок: ${amount}.`,
    REFUND: ({ group }) => `Нужно вернуть деньги за запись «${group}».`,
    CALL: ({ group }) => `Запись «${group}» изменилась, а письмо доставить нельзя. Сообщите об изменении по телефону.`,
    PAYMENT: ({ group, amount }) =>
      `Платёж ${group} на ${amount} поступил за запись, которой здесь нет: видимо, её сделали позже восстановленной резервной копии. Найдите плательщика в кабинете платёжного сервиса, запишите его заново и внесите оплату вручную либо верните деньги там же.`,
    RECEIPT: ({ group }) =>
      `ЮKassa не зарегистрировала чек по записи «${group}». Платёж или возврат без чека отмечен в записи. Сформируйте чек в кабинете ЮKassa или на своей кассе.`,
  },
  en: {
    HOLD: ({ group, time, amount }) =>
      `A place in “${group}” is held until ${time}. Price before discounts: ${amount}.`,
    HOLD_EXPIRED: ({ group, time, amount }) =>
      `The hold in “${group}” lapsed at ${time}; the place can be taken again. Price before discounts: ${amount}.`,
    REFUND: ({ group }) => `Money is owed back for the booking “${group}”.`,
    CALL: ({ group }) => `The booking “${group}” has changed and mail cannot reach its person. Tell them by phone.`,
    PAYMENT: ({ group, amount }) =>
      `The payment ${group} of ${amount} came for a booking that is not here, probably one made after the backup that was restored. Find the payer in the provider’s dashboard, book them again and record the payment by hand, or refund it there.`,
    RECEIPT: ({ group }) =>
      `YooKassa did not register a receipt for the booking “${group}”, which shows the payment or refund concerned. Issue it in YooKassa’s dashboard or on your own register.`,
  },
};

/** A note is read hours later, so it says nothing relative. It names nobody, so erasure leaves it alone. */
export function noteFor(kind: TaskKind, subject: Subject, { language, timeZone }: NoteStyle): string {
  return WORDING[language][kind]({
    group: subject.groupName,
    time: subject.untilAt ? writtenTime(subject.untilAt, timeZone) : '',
    amount: subject.currency ? writtenAmount(subject.amountMinor, subject.currency) : '0',
  });
}

/** Working out a zone is slow, and thousands of holds share their minutes. */
const times = new LRUCache<string, string>({ max: 2000 });

/** `06.10 11:00 +03:00` */
export function writtenTime(instant: Date, timeZone: string): string {
  const key = `${Math.floor(instant.getTime() / 60_000)} ${timeZone}`;
  let written = times.get(key);
  if (!written) {
    const { day, month, hour, minute, offset } = inZone(instant, timeZone);
    const two = (part: number): string => String(part).padStart(2, '0');
    times.set(key, (written = `${two(day)}.${two(month)} ${two(hour)}:${two(minute)} ${offset}`));
  }
  return written;
}

/** The name of one of our slots as a group: its service and its start. */
export function groupNameOf(slot: { serviceName: string; startsAt: Date; timeZone: string }): string {
  return `${slot.serviceName}, ${writtenTime(slot.startsAt, slot.timeZone).slice(0, 'DD.MM hh:mm'.length)}`;
}

/** `4 800 ₽`, with plain spaces so that a search finds it. */
function writtenAmount(amountMinor: number, currency: string): string {
  return formatMoney(amountMinor, currency, 'ru').replace(/\s/g, ' ');
}
