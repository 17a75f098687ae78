export default {
  who: 'Who is going?',
  me: 'me',
  age_one: '{{count}} year old',
  age_other: '{{count}} years old',
  ages: {
    from_one: 'Ages {{count}} and over',
    from_other: 'Ages {{count}} and over',
    upTo_one: 'Ages {{count}} and under',
    upTo_other: 'Ages {{count}} and under',
    between_one: 'Ages {{from}}–{{count}}',
    between_other: 'Ages {{from}}–{{count}}',
  },
  wrongAge: '{{ages}} only.',
  noBirthDate: '{{ages}} only, so a birth date is needed.',
  addBirthDate: 'Add the birth date',
  addOne: 'Add a family member',
  name: 'First and last name',
  birthDate: 'Date of birth',
  birthDateHint: 'Needed only where there is an age limit.',
  wholeDate: 'Give the day, the month and the year',
  reasons: {
    birth_date: 'This must be between 1900 and today',
  },
  problems: {
    limit_reached_dependants: 'No more than {{limit}} family members can be kept. Remove one first.',
  },
};
