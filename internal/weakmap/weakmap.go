// Package weakmap is a map that keeps none of its values alive.
package weakmap

import (
	"runtime"
	"sync"
	"weak"
)

// A Map may be used from many goroutines. The zero value is empty.
type Map[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]weak.Pointer[V]
}

// Get returns a key's value, or nil if it has none that is still alive.
func (m *Map[K, V]) Get(key K) *V {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.values[key].Value()
}

// GetOrAdd returns a key's value, which it creates if there is none. It holds no lock meanwhile, and the first to finish wins.
// The key must not keep the value alive.
func (m *Map[K, V]) GetOrAdd(key K, create func() *V) *V {
	if value := m.Get(key); value != nil {
		return value
	}
	value := create()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if first := m.values[key].Value(); first != nil {
		return first
	}
	if m.values == nil {
		m.values = map[K]weak.Pointer[V]{}
	}
	m.values[key] = weak.Make(value)
	runtime.AddCleanup(value, m.forget, key)
	return value
}

func (m *Map[K, V]) forget(key K) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.values[key].Value() == nil {
		delete(m.values, key)
	}
}
