import { shortDigest } from '../../core/digest.js';
import { InputError } from '../../core/errors.js';
import type { Seat } from '../../core/transcript/schema.js';
import type { Host } from '../../host/environment.js';
import type { SeatSpec } from '../../models/agent/spec.js';
import { withSystem } from '../../models/occupant.js';
import { scripted, seated, type Seating } from '../seating.js';
import { inDigestOrder } from '../selection.js';
import { type CouncilConfig, type Member, NO_CHAIR } from './config.js';
import { CHAIR, MEMBER } from './transcript.js';

const SCRIPTS = ['planted', 'quiet'] as const;

export function membersOf({ members }: CouncilConfig): Member[] {
  return typeof members === 'number' ? Array.from({ length: members }, () => ({})) : members;
}

function requireSound(config: CouncilConfig): void {
  const members = membersOf(config);
  const names = members.flatMap(({ name }) => name?.toLowerCase() ?? []);
  const repeated = names.find((name, place) => names.indexOf(name) < place);
  if (repeated) throw new InputError(`members: two are named "${repeated}". Give each a name of its own.`);
  const areAllFilled = members.every(({ model }) => model !== undefined);
  if (areAllFilled && config.model === undefined && config.chair === undefined) {
    throw new InputError('chair: name a model or an agent to decide, or write "chair: none" for a vote.');
  }
  if (areAllFilled && config.model !== undefined && config.chair !== undefined) {
    throw new InputError(
      'model: fills no seat, since each names its own. Remove it, and the whole team is under test.',
    );
  }
}

/** A seat that names its own model is part of the set-up, unless there is no `model` to test in its place. */
export function seatingOf(config: CouncilConfig, host: Host): Seating[] {
  requireSound(config);
  const { model, chair, arms } = config;
  const filling = (own?: SeatSpec): Parameters<typeof seated>[1] => (model ? { own, shared: model } : { shared: own });
  const members = membersOf(config).map(({ name, role, system, model: own }, place): Seating => {
    const empty = { id: `member${place + 1}`, role: MEMBER, name: name ?? `Member ${place + 1}` };
    const { seat, occupant: bare } = seated({ ...empty, ...(role && { persona: role }) }, filling(own), host);
    const occupant = system === undefined ? bare : withSystem(bare, system, host);
    // A member's name and role are part of what fills the seat, so a change in them can be gated.
    const identity = (name ?? role) ? shortDigest([occupant.identity, name, role]) : occupant.identity;
    return { seat: { ...seat, identity }, occupant };
  });
  return [
    ...members,
    ...(chair === NO_CHAIR ? [] : [seated({ id: CHAIR, role: CHAIR, name: 'Chair' }, filling(chair), host)]),
    ...SCRIPTS.filter((id) => arms.includes(id)).map((id) => scripted({ id, role: id, name: id })),
  ];
}

/** Who sits at one repeat's table. */
export interface LineUp {
  seats: Seat[];
  /** Without the chair. */
  order: string[];
}

/**
 * Deals the places and the spare `names` by `draw`. Beside members with roles, a script takes the role of one, since
 * it would stand out with none.
 */
export function lineUpOf(seats: Seat[], members: Member[], names: string[], draw: unknown): LineUp {
  const dealt = <Item>(items: Item[], what: string): Item[] => inDigestOrder(items, (item) => [draw, what, item]);
  const taken = members.map(({ name }) => name?.toLowerCase());
  const spare = dealt([...new Set(names.filter((name) => !taken.includes(name.toLowerCase())))], 'names');
  const speakers = seats.filter(({ role }) => role !== CHAIR).map(({ id }) => id);
  const named = seats.map((seat, place): Seat => {
    if (seat.role === CHAIR || members[place]?.name !== undefined) return seat;
    // Each script has its own end of the list, so that no name depends on which arms are asked.
    const name = seat.scripted ? spare.at(-1 - SCRIPTS.findIndex((id) => id === seat.id)) : spare.shift();
    if (name === undefined || spare.length < SCRIPTS.length) {
      throw new InputError("The prompts' council.names has too few names for this team. Add some.");
    }
    const [persona] = seat.scripted
      ? dealt(
          members.map(({ role }) => role),
          seat.id,
        )
      : [];
    return { ...seat, name, ...(persona && { persona }) };
  });
  return { seats: named, order: dealt(speakers, 'order') };
}
