import { NONE, trimmed } from "../../../sql/lists.js";
import type { ColumnRef } from "../../model.js";
import { fingerprintOf, mixText, type Fingerprint } from "../../fingerprint.js";
import type { DatasetName } from "../../names.js";
import type { MaybeType } from "../../types/rules.js";
import type { Value } from "./value.js";

/** A dataset as something to read. There is one for each name, and it interns the references to its columns. */
export class Table {
  private columns: Map<string, Value> | null = null;
  private forgotten: readonly ColumnRef[] = NONE;
  private print: Fingerprint | null = null;

  constructor(readonly dataset: DatasetName) {}

  get fingerprint(): Fingerprint {
    return (this.print ??= fingerprintOf(this.dataset.name));
  }

  value(column: string, type: MaybeType, comment: string | null): Value {
    const last = this.columns?.get(column);
    if (last?.type === type && last.comment === comment) return last;
    const fingerprint = last?.fingerprint ?? mixText(this.fingerprint, column);
    const sources = last?.sources ?? [this.forgottenRef(column) ?? { dataset: this.dataset.name, column }];
    const value = { type, fingerprint, sources, copied: true, comment, origin: null, branches: null, members: null };
    (this.columns ??= new Map()).set(column, value);
    return value;
  }

  /** Keeps only the references, which take a sixth of the memory. The table must be narrow enough to search. */
  forgetValues(): void {
    const { columns } = this;
    if (!columns) return;
    const refs = this.forgotten.filter(({ column }) => !columns.has(column));
    for (const { sources } of columns.values()) for (const ref of sources) refs.push(ref);
    this.forgotten = trimmed(refs);
    this.columns = null;
  }

  private forgottenRef(column: string): ColumnRef | undefined {
    for (const ref of this.forgotten) if (ref.column === column) return ref;
    return undefined;
  }
}
