import type { ColumnRef } from "../../model.js";
import { fingerprintOf, mixText, type Fingerprint } from "../../fingerprint.js";
import type { DatasetName } from "../../names.js";
import type { MaybeType } from "../../types/rules.js";
import type { Value } from "./value.js";

/** A dataset as something to read. There is one for each name, and it interns the references to its columns. */
export class Table {
  private columns: Map<string, Value> | null = null;
  private references: Map<string, ColumnRef> | null = null;
  private print: Fingerprint | null = null;

  constructor(readonly dataset: DatasetName) {}

  get fingerprint(): Fingerprint {
    return (this.print ??= fingerprintOf(this.dataset.name));
  }

  value(column: string, type: MaybeType, comment: string | null): Value {
    const last = this.columns?.get(column);
    if (last?.type === type && last.comment === comment) return last;
    const fingerprint = last?.fingerprint ?? mixText(this.fingerprint, column);
    const sources = last?.sources ?? [this.references?.get(column) ?? { dataset: this.dataset.name, column }];
    const value = { type, fingerprint, sources, copied: true, comment, origin: null, branches: null, members: null };
    (this.columns ??= new Map()).set(column, value);
    return value;
  }

  /** Keeps only the references, which take a third of the memory. */
  forgetValues(): void {
    for (const {
      sources: [ref],
    } of this.columns?.values() ?? [])
      if (ref) (this.references ??= new Map()).set(ref.column, ref);
    this.columns = null;
  }
}
