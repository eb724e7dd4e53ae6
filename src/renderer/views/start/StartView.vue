<script setup lang="ts">
import { projectCommands } from '@shared/commands'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { shortName } from '../../text/names'

const session = useSession()
const rename = ({ target }: Event) => session.attempt(() => call('renameProject', (target as HTMLInputElement).value))
const runExample = () =>
  session.attempt(async () => {
    await call('runExampleStudy')
    session.go('lenses')
  })
</script>

<template>
  <section class="start" aria-label="Start">
    <div class="stack">
      <header class="stack tight">
        <h1>
          Lensbench <span class="caption">{{ session.state!.version }}</span>
        </h1>
        <p class="muted">
          Does a fitted lens show anything that the free logit lens does not?<br />
          Does a circuit recover the model’s preference for the right answer?
        </p>
      </header>

      <div class="example stack">
        <h2>See both answered on {{ session.model ? shortName(session.model.source) : 'GPT-2' }}</h2>
        <p>
          The example study generates indirect-object prompts, ranks the published circuits, patches every head, fits a
          preliminary Jacobian on two short sequences, and compares the lenses. The views fill as results arrive.
        </p>
        <div class="row">
          <button class="primary" :disabled="session.pendingJobs.length > 0" @click="runExample">
            Run the example study
          </button>
          <span class="caption">
            {{ session.model ? '' : 'Downloads GPT-2 (550 MB) once, then takes a few minutes.' }}
            {{
              session.project ? `Runs go into ${session.project.name}.` : 'The project goes in your documents folder.'
            }}
          </span>
        </div>
      </div>

      <template v-if="session.project">
        <h2>This project</h2>
        <div class="toolbar">
          <label class="field grow"
            ><span>Name</span><input :value="session.project.name" required @change="rename"
          /></label>
          <button
            v-for="name in ['duplicateProject', 'packProject', 'closeProject'] as const"
            :key="name"
            @click="session.command(name)"
          >
            {{ projectCommands[name].title }}
          </button>
        </div>
        <p class="caption clipped">{{ session.project.folder }}</p>
      </template>

      <h2>{{ session.project ? 'Another project' : 'Your own study' }}</h2>
      <div class="row">
        <button
          v-for="name in ['createProject', 'openProject', 'openPackedProject'] as const"
          :key="name"
          @click="session.command(name)"
        >
          {{ projectCommands[name].title }}
        </button>
      </div>
      <p class="caption">
        A project is a folder that keeps your prompts, transports and runs. Ctrl or ⌘ K finds any command.
      </p>

      <template v-if="session.otherProjects.length">
        <h2>Recent</h2>
        <ul class="stack tight">
          <li v-for="{ folder, name } in session.otherProjects" :key="folder" class="row">
            <button class="link" @click="session.attempt(() => call('openRecentProject', folder))">{{ name }}</button>
            <span class="caption clipped">{{ folder }}</span>
          </li>
        </ul>
      </template>
    </div>
  </section>
</template>

<style scoped>
.start {
  display: grid;
  flex: 1;
  padding: 32px 32px 96px;
  overflow: auto;
}

.start > div {
  width: 640px;
  margin: auto;
}

h1 {
  font-size: 26px;
}

h1 span {
  font-weight: 400;
}

header p {
  font-size: 14px;
}

.example {
  gap: 10px;
  margin-block: 10px;
  padding: 16px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--panel);
}

.example .row {
  gap: 14px;
}

.primary {
  padding: 7px 14px;
}
</style>
