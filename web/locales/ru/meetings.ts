export default {
  marks: {
    arrived: 'Посещено',
    no_show: 'Неявка',
    skipped: 'Пропуск по предупреждению',
  },
  willMiss: 'Будет пропущено',
  skip: 'Пропустить',
  comeAfterAll: 'Отменить пропуск',
  thisTime: 'В этот раз: {{who}}',
};
