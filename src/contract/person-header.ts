/** A page names in it the person whom it was drawn for. Its tabs share one cookie, which may be someone else's by now. */
export const PERSON_HEADER = 'slotkeeper-person';
