export default {
  marks: {
    arrived: 'Attended',
    no_show: 'Did not come',
    skipped: 'Missed with notice',
  },
  willMiss: 'Will be missed',
  skip: 'Can’t come',
  comeAfterAll: 'Can come after all',
  thisTime: 'This time: {{who}}',
};
