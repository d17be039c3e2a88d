AnimChain:
  entryState: Idle
  conditions:
    - name: Moving
    - name: Won
  events:
    - name: Chop
  states:
    - stateName: Idle
      anim: {animName: Idle}
      transitions:
        - &chop {targetState: Chop, blendInTime: 0.06, events: [{name: Chop}]}
        - &walk {targetState: Walk, blendInTime: 0.12, conditions: [{name: Moving, value: true}]}
        - {targetState: Cheer, blendInTime: 0.2, conditions: [{name: Won, value: true}]}
    - stateName: Walk
      anim: {animName: Walk}
      transitions:
        - *chop
        - {targetState: Idle, blendInTime: 0.15, conditions: [{name: Moving, value: false}]}
    - stateName: Chop
      anim: {animName: Chop, finishMode: stop}
      transitions:
        - {targetState: Chop, afterFinish: true, events: [{name: Chop}]}
        - {targetState: Idle, blendInTime: 0.15, afterFinish: true}
    - stateName: Cheer
      anim: {animName: Cheer}
      transitions:
        - *walk
