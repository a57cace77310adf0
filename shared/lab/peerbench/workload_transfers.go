package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
)

// A bank is the shape of a transfer workload. The fewer accounts it has for its
// clients, the more their transactions conflict.
type bank struct {
	accounts int
	clients  int
}

var (
	spreadBank = bank{accounts: 10_000, clients: 8}
	busyBank   = bank{accounts: 10, clients: 8}
	hotBank    = bank{accounts: 2, clients: 1000}
)

// transfers returns the workload that runs a bank with one kind of transaction.
func transfers(name, title string, b bank, kind txnKind) workload {
	run := func(t trial) (float64, error) {
		s, err := t.engine.openTxnStore(t.dir, kind)
		if err != nil {
			return 0, err
		}
		rate, err := b.run(t, s)
		return rate, errors.Join(err, s.Close())
	}

	return workload{
		name:      fmt.Sprintf("%s-%s", name, kind),
		title:     fmt.Sprintf("%s, %s", title, kind),
		run:       run,
		needsTxns: true,
	}
}

// run moves 1 at a time between random accounts, and then checks every balance.
func (b bank) run(t trial, s txnStore) (float64, error) {
	if err := b.openAccounts(s); err != nil {
		return 0, err
	}

	// The run must be long beside one backoff, or it would time the last client's sleep.
	count := t.keys / 10
	rate, err := t.rate(count, b.clients, func(first, end int) error {
		for i := first; i < end; i++ {
			from, to := b.accountsOf(i)
			err := s.Update(func(tx txn) error {
				return transfer(tx, from, to)
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}

	return rate, b.checkBalances(s, count)
}

func (b bank) openAccounts(s txnStore) error {
	for account := range b.accounts {
		err := s.Update(func(tx txn) error {
			return writeBalance(tx, accountKey(account), 0)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// accountsOf returns the two different accounts of transfer i. They look random,
// but depend only on i, so the final balances are known in whatever order the
// transfers commit.
func (b bank) accountsOf(i int) (from, to int) {
	random := rand.New(rand.NewPCG(uint64(i), 3))
	from = random.IntN(b.accounts)
	distance := 1 + random.IntN(b.accounts-1)
	to = (from + distance) % b.accounts
	return from, to
}

func transfer(tx txn, from, to int) error {
	fromKey := accountKey(from)
	toKey := accountKey(to)

	fromBalance, err := readBalance(tx, fromKey)
	if err != nil {
		return err
	}
	toBalance, err := readBalance(tx, toKey)
	if err != nil {
		return err
	}

	if err := writeBalance(tx, fromKey, fromBalance-1); err != nil {
		return err
	}
	return writeBalance(tx, toKey, toBalance+1)
}

// checkBalances checks that each of the first count transfers happened exactly once.
func (b bank) checkBalances(s txnStore, count int) error {
	balances := make([]int64, b.accounts)
	for i := range count {
		from, to := b.accountsOf(i)
		balances[from]--
		balances[to]++
	}

	for account, want := range balances {
		err := s.Update(func(tx txn) error {
			got, err := readBalance(tx, accountKey(account))
			if err != nil {
				return err
			}
			if got != want {
				return fmt.Errorf("account %d has a balance of %d, want %d", account, got, want)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// accountKey returns a key in a buffer of its own, which a transaction may keep.
func accountKey(account int) []byte {
	var buf keyBuffer
	return buf.key(account)
}

func readBalance(tx txn, key []byte) (int64, error) {
	value, err := tx.Get(key)
	if err != nil {
		return 0, err
	}
	return int64(binary.BigEndian.Uint64(value)), nil
}

func writeBalance(tx txn, key []byte, balance int64) error {
	value := binary.BigEndian.AppendUint64(nil, uint64(balance))
	return tx.Put(key, value)
}
