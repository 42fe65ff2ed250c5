import type { SourceFile } from "../file.js";
import { LimitPassed } from "../hosts/budget.js";
import type { Host } from "../hosts/host.js";
import { readHost } from "../hosts/read.js";
import type { Extract } from "../kind.js";
import type { MappedText } from "../mapped-text.js";
import { runEntryPoints } from "./evaluation/entry-points.js";
import { Module } from "./evaluation/scope.js";
import { RepositoryImporter } from "./importer.js";
import { claimLibraries } from "./imported-sql.js";
import { FRONT_ENDS, languageOf, programsWith } from "./programs.js";
import { mentionsSql } from "./signs.js";
import { loadParser } from "./syntax/grammars.js";
import { programOf } from "./syntax/program.js";
import type { Language, Program } from "./syntax/tree.js";

/** Follows a program's text, whole or cell by cell. The cells of one language share their variables. */
export interface ProgramReader {
  run(text: MappedText, language: Language): void;
  runFile(file: SourceFile): void;
  /** Follows the functions that nothing has called. */
  finish(): void;
}

const LANGUAGE_NAMES = { python: "Python", scala: "Scala", java: "Java" };

let loading: Promise<(host: Host) => ProgramReader> | undefined;

export function loadProgramReader(): Promise<(host: Host) => ProgramReader> {
  return (loading ??= load());
}

async function load(): Promise<(host: Host) => ProgramReader> {
  const parse = await loadParser();
  const programs = programsWith(parse);
  return (host) => {
    const importer = new RepositoryImporter(host, programs);
    const modules = new Map<Language, Module>();
    const follow = (program: Program): void => {
      const { language, fault } = program;
      const module = modules.get(language) ?? new Module(host.path, language);
      modules.set(language, module);
      importer.modules.set(host.path, module);
      const message = `This does not parse as ${LANGUAGE_NAMES[language]}, so the SQL around it is not read, and what that writes is unknown.`;
      if (fault && mentionsSql(fault.origin.text)) host.sink.giveUp("unreadable-file", message, fault);
      importer.follow(program, module);
    };
    return {
      run: (text, language) => follow(programOf(text, FRONT_ENDS[language], parse)),
      runFile: (file) => follow(programs(file)),
      finish() {
        runEntryPoints([...modules.values()], importer.run);
        claimLibraries(importer.run);
      },
    };
  };
}

export async function loadExtract(): Promise<Extract> {
  const readerOf = await loadProgramReader();
  return (file, settings, files) =>
    readHost(file, settings, files, (host) => {
      const reader = readerOf(host);
      try {
        // Keeping the tree of every Python script would cost more than parsing again the few that are also imported.
        if (languageOf(file.path) === "python") reader.run(host.source, "python");
        else reader.runFile(file);
        reader.finish();
      } catch (error) {
        // Other code can be as intricate as it likes.
        if (!(error instanceof LimitPassed) || host.sink.submissionCount > 0 || mentionsSql(file.text)) throw error;
      }
    });
}
