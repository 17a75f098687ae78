export default {
  dependants: 'This also covers family members: {{names}}.',
  owed: 'Money will be owed back',
  order: '{{sum}}, order {{number}}, {{event}}',
  refund: {
    person:
      'The organiser gets a task to refund it, without your name. An online payment goes back the way it came. For any other, note the order’s number and give it to the organiser.',
    staff: 'The desk gets a refund task with no name. Search the desk for the order’s number to find it.',
  },
};
