<% include Usg::SkeletalAnim %>

# Every release must open this file as it stands. It uses each key of the format.
AnimChain:
  entryState: "Asleep"
  conditions:
    - name: "Awake"
      value: false
    - name: "Moving"
      value: true
  events:
    - name: "Jump"
  states:
    - stateName: "Asleep"
      bHidden: true
      transitions:
        - targetState: "Idle"
          conditions:
            - name: "Awake"
              value: true
    - stateName: "Idle"
      anim:
        animName: "hero/idle"
        playbackSpeed: 0
      transitions:
        - &jump
          targetState: "Jump"
          events:
            - name: "Jump"
        - targetState: "Walk"
          blendInTime: 0.5
          conditions:
            - name: "Moving"
              value: true
    - stateName: "Walk"
      anim:
        animName: "walk"
        playbackSpeed: 2.0
      transitions:
        - <<: *jump
          blendInTime: 0
    - stateName: "Jump"
      anim:
        animName: "jump"
        finishMode: stop
      transitions:
        - targetState: "Idle"
          afterFinish: true
