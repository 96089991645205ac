import { identify, sitAs } from "../table/match";
import { page } from "../table/page";
import { NameForm } from "../ui/NameForm";

export function TakeSeat() {
  const take = async (name: string) => (await identify()) && sitAs(name);
  return <NameForm label="Your name" action="Take a seat" initial={page.name} onName={take} />;
}
