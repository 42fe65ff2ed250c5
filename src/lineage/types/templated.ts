import type { DataType } from "../../sql/tree/data-type.js";
import { isTemplated } from "../names.js";

/** Whether a variable without a value stands for the type or for a part of it, which makes the type unknown. */
export function isTemplatedType(type: DataType): boolean {
  switch (type.kind) {
    case "scalar":
      return isTemplated(type.name) || type.parameters.some(isTemplated);
    case "array":
      return isTemplatedType(type.element);
    case "map":
      return isTemplatedType(type.key) || isTemplatedType(type.value);
    case "struct":
      return type.fields.some((field) => isTemplated(field.name) || isTemplatedType(field.type));
    case "union":
      return type.members.some(isTemplatedType);
  }
}
