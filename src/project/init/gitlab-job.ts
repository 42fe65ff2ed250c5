import { CONFIG_FILE } from "../config/options.js";
import { shellWord } from "./hook.js";
import { type JobSettings, NPM_FLAGS, PACKAGE_VARIABLE, scalar } from "./workflow-text.js";

// A runner without the internet would wait for the audit to time out.
const FLAGS = `${NPM_FLAGS} --no-audit`;

const INSTALLATIONS = {
  "lock-file": { step: `npm ci ${FLAGS}`, command: "node_modules/.bin/lineage-delta" },
  // Outside the checkout, where no file of a merge request can stand in for the tool or steer npm.
  variable: {
    step: `|
      if [ -n "\${${PACKAGE_VARIABLE}:-}" ] || ! command -v lineage-delta; then
        tool=$(mktemp -d)
        npm install --global --prefix "$tool" ${FLAGS} \\
          "\${${PACKAGE_VARIABLE}:?set this CI/CD variable to a tarball or git URL of lineage-delta}"
        PATH="$tool/bin:$PATH"
      fi`,
    command: "lineage-delta",
  },
};

export function jobName({ suffix }: JobSettings): string {
  return `lineage-delta${suffix}`;
}

export function gitLabJob(settings: JobSettings, stage: string): string {
  const { step, command } = INSTALLATIONS[settings.packageSource];
  const config = settings.config === CONFIG_FILE ? "" : ` --config ${shellWord(settings.config)}`;
  return `\
# Reviews the lineage of each merge request. Where DATAHUB_GMS_URL is set, it also publishes to DataHub.
${jobName(settings)}:
  stage: ${scalar(stage)}
  image: node:24
  inherit:
    default: [tags]
  needs: []
  interruptible: true
  resource_group: lineage-delta-$CI_COMMIT_REF_SLUG
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      allow_failure: true # so that a DataHub that is down holds up no deployment
  script:
    - export NODE_EXTRA_CA_CERTS="\${NODE_EXTRA_CA_CERTS:-\${CI_SERVER_TLS_CA_FILE:-}}"
    - ${step}
    - ${scalar(`${command} gitlab${config}`)}
  artifacts:
    reports:
      codequality: gl-code-quality-report.json
`;
}
