import { stringify } from "yaml";
import { CONFIG_FILE } from "../config/options.js";

export const PACKAGE_VARIABLE = "LINEAGE_DELTA_PACKAGE";

/** Of a job on any CI service. */
export interface JobSettings {
  /** Tells the jobs of one repository's projects apart. Empty for a project at the top. */
  readonly suffix: string;
  /** A path from the repository's top. */
  readonly config: string;
  readonly packageSource: keyof typeof INSTALL_STEPS;
}

export interface WorkflowSettings extends JobSettings {
  readonly mainBranch: string;
}

// npm 12 refuses a git URL or a tarball's URL unless it is allowed.
export const NPM_FLAGS = "--ignore-scripts --allow-git=root --allow-remote=root";

const INSTALL_STEPS = {
  "lock-file": `\
      - run: npm ci ${NPM_FLAGS}
      - uses: ./node_modules/lineage-delta`,
  variable: `\
      - name: Install lineage-delta
        env:
          PACKAGE: \${{ vars.${PACKAGE_VARIABLE} }} # a git URL or a tarball
        run: npm install --prefix .lineage-delta ${NPM_FLAGS} "\${PACKAGE:?set ${PACKAGE_VARIABLE}}"
      - uses: ./.lineage-delta/node_modules/lineage-delta`,
};

export const scalar = (text: string): string => stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();

export function reviewWorkflow(settings: WorkflowSettings): string {
  return `\
# Reviews the lineage of each pull request. Where DATAHUB_GMS_URL is set, it also publishes to DataHub.
name: Lineage${settings.suffix}
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches:
      - ${scalar(settings.mainBranch)}
permissions:
  contents: read
  pull-requests: write
concurrency:
  # A label on a merged pull request runs under the default branch's ref, and must not cancel its publish.
  group: \${{ github.workflow }}-\${{ github.event.pull_request.number || github.ref }}
jobs:
  lineage:
    if: github.event.pull_request.state != 'closed'
${jobBody(settings)}`;
}

export function nightlyWorkflow(settings: WorkflowSettings): string {
  return `\
# Publishes everything again, which restores edges that a connector overwrote. It has a file of its own because, in a
# public repository, GitHub disables the whole of a scheduled workflow after 60 days without activity.
name: Lineage${settings.suffix} (nightly)
on:
  schedule:
    - cron: "17 3 * * *"
permissions:
  contents: read
jobs:
  publish:
    if: vars.DATAHUB_GMS_URL != ''
${jobBody(settings)}`;
}

function jobBody({ packageSource, config }: WorkflowSettings): string {
  return `\
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
${INSTALL_STEPS[packageSource]}
        with:${config === CONFIG_FILE ? "" : `\n          config: ${scalar(config)}`}
          datahub-url: \${{ vars.DATAHUB_GMS_URL }}
          datahub-token: \${{ secrets.DATAHUB_GMS_TOKEN }}
`;
}
