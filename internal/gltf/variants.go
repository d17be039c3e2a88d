package gltf

import (
	"cmp"
	"fmt"
)

// MaxVariants is the most material variants that a file can have.
const MaxVariants = 1<<16 - 1

type mappingJSON struct {
	Material *int
	Variants []int
}

func (d *decoder) readVariants() error {
	if len(d.file.Variants) > MaxVariants {
		return fmt.Errorf("%d material variants, but there can be %d at most", len(d.file.Variants), MaxVariants)
	}
	for i, variant := range d.file.Variants {
		d.doc.Variants = append(d.doc.Variants, cmp.Or(variant.Name, fmt.Sprint(i)))
	}
	return nil
}

func (d *decoder) variantMaterials(mappings []mappingJSON) (all []VariantMaterial, err error) {
	for i, mapping := range mappings {
		material, err := requiredIndex("material", mapping.Material, len(d.doc.Materials))
		for _, variant := range mapping.Variants {
			err = cmp.Or(err, checkIndex("variant", variant, len(d.doc.Variants)))
			all = append(all, VariantMaterial{variant, material})
		}
		if err != nil {
			return nil, wrapError("mapping", i, "", err)
		}
	}
	return all, nil
}
