<script setup lang="ts">
import { computed } from 'vue'
import { call } from '../../bridge'
import { useSession } from '../../stores/session'
import { shortName } from '../../text/names'

const session = useSession()
const recent = computed(() => session.state!.recentProjects.filter(({ folder }) => folder !== session.project?.folder))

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
          preliminary Jacobian on two sequences, and compares the lenses. The views fill as results arrive.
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

      <h2>Your own study</h2>
      <div class="row">
        <button @click="session.command('createProject')">New project…</button>
        <button @click="session.command('openProject')">Open project…</button>
        <button v-if="session.project" @click="session.command('closeProject')">Close project</button>
        <span class="caption">A project is a folder that keeps your prompts, transports and runs.</span>
      </div>

      <template v-if="recent.length">
        <h2>Recent</h2>
        <ul class="stack tight">
          <li v-for="{ folder, name } in recent" :key="folder" class="row">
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
