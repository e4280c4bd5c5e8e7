import type { Project } from "../../src/formats/project.ts";
import { count } from "../../src/reports/wording.ts";
import { withPin } from "../document/family-edits.ts";
import { Button, Link } from "../parts/button.tsx";
import { edit, running, select } from "../state.ts";
import type { OpenDirection } from "./correspondences.ts";
import { attestedIn, correspondencesOf, reflexText } from "./correspondences.ts";
import { pinOver } from "./pins.tsx";

function Direction({ project, direction }: { project: Project; direction: OpenDirection }) {
  const { sets, daughters } = project.reconstruction!;
  const shown = correspondencesOf(direction, project.reconstruction!);
  if (shown.some((one) => pinOver(project, one))) return null;
  const [sound, other] = [reflexText(direction.sound), reflexText(direction.other)];
  const take = () =>
    edit({ label: "the pin" }, (before) =>
      shown.reduce((pinned, one) => withPin(pinned, attestedIn(one, daughters), other), before),
    );
  return (
    <p class="direction">
      <span>
        <bdi class="form">*{other}</bdi> fits as well as <bdi class="form">*{sound}</bdi> in{" "}
        {count(direction.places, "place")}. Only the usual direction of change decides.{" "}
        {sets
          .filter(({ id }) => direction.examples.includes(id))
          .map(({ id, cited }) => (
            <Link key={id} onPress={() => select({ view: "protoforms", set: id })}>
              *{cited}
            </Link>
          ))}
      </span>
      {shown.length > 0 && (
        <Button enabled={!running.value} onPress={take}>
          Pin *{other}
        </Button>
      )}
    </p>
  );
}

/** The proto-sounds that rest on the prior alone, until the user decides them. */
export const OpenDirections = ({ project }: { project: Project }) => (
  <>
    {project.reconstruction!.directions?.map((direction) => (
      <Direction key={`${direction.sound} ${direction.other}`} project={project} direction={direction} />
    ))}
  </>
);
