format: 1
fields:
  name: {type: text}
  steps: {type: text, quantifier: +}
start_url: http://127.0.0.1:9/page
layouts:
- records: 1
  profiles:
    name:
      kinds: {text: 1.0}
      shapes: {A: 1.0}
      words: {spiced: 1.0, tea: 1.0}
      length: [10.0, 1.0]
      characters: {upper: 0.1, lower: 0.8, space: 0.1}
      size: 2.0
      styles: {heading: 1.0, largest: 1.0, alone: 1.0, bold: 1.0, dark: 1.0}
      taught: [['', Spiced tea, '']]
    steps:
      kinds: {text: 1.0}
      shapes: {'A, a.': 0.5, A.: 0.5}
      words:
        the: 1.0
        mortar: 0.5
        spices: 0.5
        strain: 0.5
        crush: 0.5
        boil: 0.5
        milk: 0.5
        them: 0.5
        with: 0.5
        and: 0.5
        in: 0.5
        a: 0.5
      length: [32.3, 1.11]
      characters: {upper: 0.03, lower: 0.75, space: 0.17, other: 0.05}
      styles: {alone: 1.0, dark: 1.0}
      offset: [40, 196]
      taught: [['', Crush the spices in a mortar., '']]
  relations: {'top(name, steps)': 1.0, 'alignx(name, steps)': 1.0, 'alignx(steps, name)': 1.0}
  surroundings:
  - kettle lane
  - home
  - teapots
  - gifts
  - contact
  - shipping and returns
  - kettle lane trading company
  surrounding_length: 86
  title: teas | kettle lane
  known:
  - name: Spiced tea
    steps: [Crush the spices in a mortar., 'Boil them with the milk, and strain.']
  template:
    record: ''
    slots:
      name:
        unit: element
        cues:
          path: {body > main > h1: 1.0}
          place: {? '' : 0.7}
          look: {'30 bold rgb(0,0,0)': 1.0}
          before: {contact: 0.5}
          after: {needs: 0.7}
          shape: {A: 0.7}
          edges: {whole: 0.7}
          x: {'1': 0.7}
      steps:
        unit: element
        cues:
          path: {body > main > ul > li: 1.0}
          place: {0.0.1: 0.7}
          look: {'15 plain rgb(0,0,0)': 1.0}
          before: {method: 0.5}
          after: {boil: 0.7}
          shape: {A.: 0.7}
          edges: {whole: 0.7}
          x: {'6': 0.7}
        span: 1
