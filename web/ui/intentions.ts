/** `crypto.randomUUID` is missing over plain HTTP, which is how many intranets serve. */
export function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

const DOUBLE_CLICK_MS = 1000;

interface Intention {
  key: string;
  sentAt: number;
  state: 'sent' | 'answered' | 'unanswered';
  answer: Promise<unknown>;
}

/** Tells a repeat of a change from a deliberate second one, and gives each its Idempotency-Key. */
export class Intentions {
  readonly #known = new Map<string, Intention>();
  #latest?: Intention;
  /** Whether the latest click or key press was the second of a double click, or of a key held down. */
  repeatedGesture = false;

  /** `isRefusal` says whether an error is the server's own "no", after which nothing was done. */
  constructor(private readonly isRefusal: (error: unknown) => boolean) {}

  /** `what` is the same for the same request. */
  send<Answer>(what: string, send: (key: string) => Promise<Answer>): Promise<Answer> {
    const earlier = this.#known.get(what);
    const doubleClick =
      this.repeatedGesture && earlier?.state === 'answered' && Date.now() - earlier.sentAt < DOUBLE_CLICK_MS;
    if (earlier && earlier === this.#latest && (earlier.state === 'sent' || doubleClick))
      return earlier.answer as Promise<Answer>;

    const key = earlier?.state === 'unanswered' ? earlier.key : newKey();
    const answer = send(key);
    const intention: Intention = { key, sentAt: Date.now(), state: 'sent', answer };
    this.#known.set(what, (this.#latest = intention));
    answer.then(
      () => {
        this.moveOn();
        intention.state = 'answered';
        // An answer may hold codes or a person's details, so it is not kept for longer than a double click lasts.
        setTimeout(() => this.#forget(what, intention), DOUBLE_CLICK_MS);
      },
      (error: unknown) => {
        if (this.isRefusal(error)) this.#forget(what, intention);
        else intention.state = 'unanswered';
      },
    );
    return answer;
  }

  /** The person has changed something else, perhaps undoing an unanswered change, so doing that again is a new one. */
  moveOn(): void {
    for (const [what, { state }] of this.#known) if (state !== 'sent') this.#known.delete(what);
  }

  #forget(what: string, intention: Intention): void {
    if (this.#known.get(what) === intention) this.#known.delete(what);
    if (this.#latest === intention) this.#latest = undefined;
  }
}
