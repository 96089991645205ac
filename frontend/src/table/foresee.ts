// The path that tests/browser/test_foresight.py imports. Delete this once it uses the new one.
export { predict as foresee } from "../session/prediction";
