/** The end of the id, which is random. It only tells bookings apart, and gives access to nothing. An order has its first booking's. */
export function bookingCode(id: string): string {
  return id.slice(-8).toUpperCase();
}
