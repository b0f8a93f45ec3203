(** The inertia proxy. The eigenvalues, over the squared norm of the matrix, are
    taken as given: numbers from 0 to 1, the largest first. *)
From mathcomp Require Import all_ssreflect all_algebra zify.
From GJ Require Import Dimension.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Inertia.
Variables (R : realFieldType) (k L : nat).
Hypothesis L_gt0 : (0 < L)%N.
Implicit Types (x : R) (eigenvalues : seq R).

Definition exceeds (j : nat) x := j%:R < x * L%:R.

(** The largest multiple of 1/L strictly below x, or 0 for 0. *)
Definition rounded x : R := (\sum_(1 <= j < L) exceeds j x)%:R / L%:R.

Definition loss eigenvalues := 1 - \sum_(x <- take k eigenvalues) x.
Definition proxy eigenvalues := 1 - \sum_(x <- take k eigenvalues) rounded x.

Lemma levels_below (y : R) l : 0 <= y -> y <= l.+1%:R ->
  0 <= y - (\sum_(1 <= j < l.+1) (j%:R < y)%R)%N%:R <= 1.
Proof.
move=> ge0; elim: l => [|l IH] le_y; first by rewrite big_geq // subr0 ge0.
have [above|below] := ltP l.+1%:R y; last by rewrite big_nat_recr //= ltNge below addn0 IH.
rewrite (eq_big_nat _ _ (F2 := fun=> 1%N)) => [|j /andP[_ le_j]]; last first.
  by rewrite (le_lt_trans _ above) // ler_nat.
by rewrite sum_nat_const_nat muln1 subn1 subr_ge0 ltW //= ler_subl_addl -mulrSr.
Qed.

Lemma rounding_error x : 0 <= x <= 1 -> 0 <= x - rounded x <= L%:R^-1.
Proof.
have positive : 0 < L%:R :> R by rewrite ltr0n.
move=> /andP[ge0 le1]; rewrite -{1 3}[x](mulfK (lt0r_neq0 positive)) -mulrBl.
rewrite pmulr_lge0 ?ger_pmull ?invr_gt0 //.
have := @levels_below (x * L%:R) L.-1; rewrite prednK // ger_pmull // pmulr_lge0 //.
exact.
Qed.

Theorem proxy_error eigenvalues :
  {in eigenvalues, forall x, 0 <= x <= 1} -> 0 <= proxy eigenvalues - loss eigenvalues <= k%:R / L%:R.
Proof.
move=> unit; rewrite /proxy /loss opprB addrC addrA subrK -sumrB big_seq.
have error x : x \in take k eigenvalues -> _ := fun in_top => rounding_error (unit x (mem_take in_top)).
rewrite sumr_ge0 => [/=|x /error /andP[] //].
apply: le_trans (ler_sum _ (fun x in_top => proj2 (andP (error x in_top)))) _.
rewrite -big_seq big_const_seq count_predT iter_addr_0 mulr_natl ler_wpmuln2l ?invr_ge0 ?ler0n //.
by rewrite size_take; case: ltnP.
Qed.

(** The proxy needs only how many eigenvalues exceed each of L - 1 levels. *)
Theorem proxy_by_inertia eigenvalues : sorted >=%R eigenvalues ->
  proxy eigenvalues = 1 - (\sum_(1 <= j < L) minn k (count (exceeds j) eigenvalues))%:R / L%:R.
Proof.
move=> ordered; rewrite /proxy -mulr_suml -natr_sum exchange_big /=; congr (1 - _%:R / _).
apply: eq_bigr => j _; elim: eigenvalues ordered (k) => [|x rest IH] ordered [|top];
  rewrite /= ?big_nil ?minn0 ?min0n // big_cons IH ?(path_sorted ordered) //.
have [_|low] := boolP (exceeds j x); first by rewrite !add1n minnSS.
rewrite (@eq_in_count _ _ pred0) ?count_pred0 ?minn0 // => y.
move=> /(allP (order_path_min ge_trans ordered)) le_yx; apply: contraNF low => /lt_le_trans; apply.
by rewrite ler_wpmul2r ?ler0n.
Qed.

(** L exceeds k/(2 gamma) exactly from its floor plus 1 onwards. *)
Theorem inertia_fat_dimension Parameters Instance (runs : Parameters -> Instance -> Prop)
    (spectrum : Parameters -> Instance -> seq R) gamma s :
  (forall a i, runs a i -> {in spectrum a i, forall x, 0 <= x <= 1}) ->
  0 < gamma -> k%:R / (gamma *+ 2) < L%:R ->
  pseudo_dimension_below runs (fun a i => proxy (spectrum a i)) s ->
  fat_dimension_below runs (fun a i => loss (spectrum a i)) gamma s.
Proof.
move=> unit positive fine; apply: (@fat_dimension_of_proxy _ _ _ _ _ _ (k%:R / L%:R)).
  by move=> a i /unit /proxy_error.
by rewrite ltr_pdivr_mulr ?ltr0n // mulrC -ltr_pdivr_mulr // pmulrn_lgt0.
Qed.
End Inertia.
