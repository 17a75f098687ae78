export default {
  shift: {
    location: 'Москва, офис',
    timeZone: 'Europe/Moscow',
    service: 'Терапевт',
    specialist: 'Иванова Анна Петровна',
  },
  person: {
    name: 'Иванов Пётр Сергеевич',
    department: 'Производство / Цех 1',
    workplace: 'Москва',
    email: 'ivanov@example.com',
    phone: '+7 900 000-00-01',
  },
};
