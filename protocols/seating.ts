import { InputError } from '../core/errors.js';
import { MODEL_NAMES } from '../core/model-names.js';
import type { Seat } from '../core/transcript/schema.js';
import { type Occupant, occupantOf, SCRIPT } from '../models/occupant.js';
import type { SeatSpec } from '../models/agent/spec.js';
import type { Host } from '../host/environment.js';

/** A seat, and who sits in it. */
export interface Seating {
  seat: Seat;
  occupant: Occupant;
}

type EmptySeat = Omit<Seat, 'model' | 'pinned' | 'identity' | 'scripted' | 'agent'>;

/** A seat that names its `own` model is pinned. Any other gets the column's, which is under test. */
export function seated(seat: EmptySeat, { own, shared }: { own?: SeatSpec; shared?: SeatSpec }, host: Host): Seating {
  const spec = own ?? shared;
  if (spec === undefined) {
    throw new InputError(
      `model: is required, since ${seat.name} names none. For example, "model: ${MODEL_NAMES.usual}".`,
    );
  }
  const occupant = occupantOf(spec, host);
  const { name, identity, manner } = occupant;
  return {
    seat: { ...seat, model: name, pinned: own !== undefined, ...(manner && { agent: true }), identity },
    occupant,
  };
}

/** A seat that says fixed lines, which the protocol gives to `Recorder.recite`. */
export function scripted(seat: EmptySeat): Seating {
  return { seat: { ...seat, model: SCRIPT.name, pinned: true, scripted: true }, occupant: SCRIPT };
}

/** The models under test, or all of them where every seat is pinned. */
export function modelUnderTest(seats: Seat[]): string {
  const tested = seats.filter(({ pinned }) => !pinned);
  return [...new Set((tested.length > 0 ? tested : seats).map(({ model }) => model))].join(' + ');
}
