// The example row in each file that organisers download to fill in.
export default {
  shift: { location: 'London office', timeZone: 'Europe/London', service: 'Check-up', specialist: 'Alice Example' },
  person: {
    name: 'Peter Example',
    department: 'Production / Shop 1',
    workplace: 'London',
    email: 'peter@example.com',
    phone: '+44 20 7946 0001',
  },
};
